import { setTimeout as sleep } from 'node:timers/promises';
import { DEFAULT_SILENCE, type SiteSettings } from '../site-settings.js';
import { lastInStep } from './last-in-step.js';

/** Whether the log does not answer, and the site can start without it. */
export async function mustStartAlone(settings: SiteSettings): Promise<boolean> {
  const answers = settings.log.bounds('events').then(Boolean, () => false);
  const silence = sleep(settings.silence ?? DEFAULT_SILENCE, false, { ref: false });
  if (await Promise.race([answers, silence])) return false;
  return (await lastInStep(settings))?.partitions === settings.log.partitions;
}
