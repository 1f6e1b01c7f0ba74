// Where this copy of the site lives.

const root = new URL("../..", import.meta.url);

export const siteURL = (path) => new URL(path, root).href;

// Begins the name of everything stored, as other copies may share the origin. sw.js and early/ match it.
export const prefix = `maneuvers:${root.pathname}:`;
