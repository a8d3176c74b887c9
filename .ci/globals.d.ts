// Loaded by every page before the modules.
declare const htmx: any;
declare const Idiomorph: any;
