import type { FilterField, Sight } from '@roomlog/contracts';

export type Value = string | number | boolean;
export type ValueField = Exclude<FilterField, 'start' | 'end' | 'time'>;
export type Edge = 'start' | 'end';
export type Clock = 'instant' | 'wall';

export type TimeScale = `${Clock}-${Edge}`;

/** What a booking has at most one whole number of. */
export type Scale = 'capacity' | 'attendees' | 'minutes' | TimeScale;

export interface Moment {
  readonly clock: Clock;
  readonly at: number;
}

export interface Among {
  readonly kind: 'among';
  readonly field: ValueField;
  readonly values: ReadonlySet<Value>;
}

export interface Except {
  readonly kind: 'except';
  readonly field: ValueField;
  readonly values: ReadonlySet<Value>;
}

export interface Prefix {
  readonly kind: 'prefix';
  readonly field: ValueField;
  readonly prefix: string;
}

/** It holds both bounds, which can be infinite. */
export interface Range {
  readonly kind: 'range';
  readonly field: Scale;
  readonly min: number;
  readonly max: number;
}

export interface Overlap {
  readonly kind: 'overlap';
  readonly field: 'time';
  readonly start: Moment;
  readonly end: Moment;
}

export type Condition = Among | Except | Prefix | Range | Overlap;

export interface Conditions {
  /** Missing if they contradict each other. */
  readonly all: readonly Condition[] | undefined;
  readonly sight: Sight;
  readonly texts: boolean;
}

export function canMatch({ all }: Conditions): boolean {
  return all !== undefined;
}

/** It goes by the fields that were named, even where their condition always holds. */
export function sightNeeded({ sight }: Conditions): Sight {
  return sight;
}

export function readsTexts({ texts }: Conditions): boolean {
  return texts;
}
