/** The published name of each file, which holds a hash of its contents. `tools/build.js` fills it in. */
declare const FILES: Record<string, string>;

declare module "*.svg" {
  const markup: string;
  export default markup;
}
