/** The package's folder. This file lies one level below it, both in `src/` and in the flat `dist/`. */
export const PACKAGE_ROOT: URL = new URL("../", import.meta.url);
