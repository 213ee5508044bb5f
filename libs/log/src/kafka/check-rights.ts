import { TOPICS } from '../log.js';
import type { Cluster } from './cluster.js';
import { MissingRightError } from './rights.js';
import { NEEDS } from './roles.js';
import { allowedExchange } from './wire/allowed.js';

/** At boot, since a read waits out a denial like any outage, and the first write may be a guest's booking. */
export async function checkRights(cluster: Cluster): Promise<void> {
  const { prefix, roles = [] } = cluster.settings;
  if (roles.length === 0) return;
  const names = TOPICS.map((topic) => prefix + topic);
  const { places } = await cluster.retry('ask for its rights', () => cluster.anyLine().send(allowedExchange(names)));
  const missing = TOPICS.flatMap((topic) => {
    const allowed = places.get(prefix + topic);
    const needed = new Set(roles.flatMap((role) => NEEDS[role][topic]));
    const lacking = allowed ? [...needed].filter((operation) => !allowed.includes(operation)) : [];
    return lacking.length > 0 ? [`${lacking.join(' or ')} on the topic ${prefix}${topic}`] : [];
  });
  if (missing.length > 0) throw new MissingRightError(missing.join(', nor '));
}
