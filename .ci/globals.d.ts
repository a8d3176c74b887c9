// Loaded by every page before the modules.
declare const htmx: any;
