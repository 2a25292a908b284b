import { LIB_FOLDER } from "./compiler.js";

export const JSX_FILE = `${LIB_FOLDER}/jsx.d.ts`;

/** What every JSX library declares. Without it, `key` is an unknown prop and children are never passed. */
const JSX_TEXT = `declare namespace JSX {
  interface IntrinsicAttributes { key?: any }
  interface IntrinsicElements { [name: string]: any }
  interface ElementChildrenAttribute { children: {} }
}`;

export const REACT_FILE = `${LIB_FOLDER}/react.d.ts`;

/** The wrappers that only pass a component's props on. Without them, most components would take any props. */
const REACT_TEXT = `declare module "react" {
  namespace React {
    interface FC<Props = {}> { (props: Props & { children?: any }): any; [member: string]: any }
    type FunctionComponent<Props = {}> = FC<Props>;
    type PropsWithChildren<Props = {}> = Props & { children?: any };
    function memo<Component extends Function>(component: Component, areEqual?: any): Component & Record<string, any>;
    function memo<Props>(component: any, areEqual?: any): any;
  }
  export = React;
}`;

/** Whether an error only says that the stand-in lacks the rest of React. */
export function isGapInStandIn(message: string): boolean {
  return /^(Module |Namespace )?'("react"|React)' has no exported member|on type 'typeof React'\./.test(message);
}

/** Declarations that stand in for packages which are not installed, by file name. */
export const STAND_INS = new Map([
  [JSX_FILE, JSX_TEXT],
  [REACT_FILE, REACT_TEXT],
]);
