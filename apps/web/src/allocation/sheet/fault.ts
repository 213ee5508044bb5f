/** Why a row cannot be read, in words for whoever pasted it. */
export class Fault extends Error {}

/** The user can settle this one by saying whether the day or the month comes first. */
export class AmbiguousDate extends Fault {}
