import type { Topic } from '../log.js';

/** What each kind of process does with the topics. The table in docs/kafka.md is tested against it. */
export const NEEDS = {
  site: { commands: ['Write'], events: ['Read'], vault: ['Read'] },
  aggregator: { commands: ['Read', 'Write'], events: ['Read', 'Write'], vault: ['Write'] },
  backup: { commands: [], events: ['Read'], vault: ['Read'] },
  follow: { commands: [], events: ['Read'], vault: [] },
  restore: { commands: [], events: ['Read', 'Write'], vault: ['Write'] },
  load: { commands: ['Write'], events: ['Read'], vault: [] },
} as const satisfies Record<string, Record<Topic, readonly ('Read' | 'Write')[]>>;

export type Role = keyof typeof NEEDS;
