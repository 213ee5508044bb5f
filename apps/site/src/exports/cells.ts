import type { DirectoryView } from '../directory/directory-view.js';

export type Names = Pick<DirectoryView, 'state' | 'zoneOf'>;

export const yesOrNo = (truth: boolean | undefined): string => (truth ? 'yes' : 'no');

export const nameIn = (named: ReadonlyMap<string, { name: string }>, id: string): string => named.get(id)?.name ?? id;

/** What the clocks showed at a time of the API's, to the second. */
export const clockOf = (time: string): Date => new Date(`${time.slice(0, 19)}Z`);

export const offsetIn = (time: string): string => time.slice(-6);
