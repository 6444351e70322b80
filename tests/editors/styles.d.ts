// The bundler gathers each editor's style sheets into one.
declare module '*.css'
