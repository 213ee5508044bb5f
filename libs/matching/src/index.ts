export { compile } from './compile.js';
export { canMatch, type Conditions, readsTexts, sightNeeded } from './conditions.js';
export { covers } from './covers.js';
export type { Happening } from './happening.js';
export { Matcher } from './matcher.js';
export { matches } from './matches.js';
export { type PatternRule, PatternWatch } from './patterns/pattern-watch.js';
export type { Sighting } from './patterns/sightings.js';
