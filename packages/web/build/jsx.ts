// What JSX compiles to. Calls of `h` make a smaller page than those of the automatic runtime.
export { Fragment, h } from "preact";
