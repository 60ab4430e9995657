// `timra/ui`: defines the elements from an app's own bundle. On a server it does nothing.

if (globalThis.document) import("./ui/define.js");
