// build.js writes this module, from the files in the model's folder.

/** The address of each file of the package's own model, by name. */
export function packagedModelFiles(): Record<string, string>
