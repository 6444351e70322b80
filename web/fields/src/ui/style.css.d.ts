/** The build imports a style sheet as its text. */
declare const css: string
export default css
