import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { DIRECTORY, ERASURE_MARKER, type DecisionBody, type Event } from '@roomlog/contracts';
import { chainTip, openEmbeddedLog, partitioner, seal, type Log } from '@roomlog/log';
import { scratchLog } from '../../../log/src/embedded/testing/scratch-log.js';
import { scratchFolder } from '../../../sqlite/src/testing/scratch.js';

export const PARTITIONS = 3;
export const HOME = partitioner(PARTITIONS)(DIRECTORY);
/** The other partitions, in the order in which a backup reads them. */
export const [FIRST, SECOND] = [0, 1, 2].filter((partition) => partition !== HOME) as [number, number];

export const accepting = (...events: Event[]): Partial<DecisionBody> => ({ outcome: { status: 'accepted', events } });

/** An embedded log whose decisions a test writes by hand. */
export class History {
  private constructor(
    readonly folder: string,
    readonly log: Log,
  ) {}

  static async empty(): Promise<History> {
    const folder = scratchFolder();
    return new History(folder, await scratchLog(folder, PARTITIONS));
  }

  static async opened(logId = 'first'): Promise<History> {
    const history = await History.empty();
    const command = {
      id: 'keys',
      deadline: 0,
      actor: 'system',
      site: 'a',
      request: { type: 'OfferKeys' as const, logId },
    };
    await history.store(HOME, 'keys', { command, ...accepting({ type: 'LogOpened', logId, keys: `${HOME}-1-1` }) });
    return history;
  }

  readonly open = (): Promise<Log> => openEmbeddedLog({ file: join(this.folder, 'log.sqlite'), readOnly: true });

  newFile(): string {
    return join(this.folder, `${randomUUID()}.roomlog`);
  }

  /** Gives the decision's number. */
  async decide(partition: number, fields: Partial<DecisionBody> = {}): Promise<number> {
    const head = await chainTip(this.log, partition);
    const body = { rules: 1, at: 0, epoch: 1, offset: head.number + 1, ...accepting(), ...fields } as DecisionBody;
    await this.log.append('events', partition, [{ key: `room "${partition}"\n`, value: seal(body, head).text }]);
    return head.number + 1;
  }

  /** Gives the value's id. */
  async store(partition: number, title: string, fields: Partial<DecisionBody> = {}): Promise<string> {
    const key = `${partition}-1-${(await chainTip(this.log, partition)).number + 1}`;
    await this.log.append('vault', partition, [{ key, value: JSON.stringify({ v: 1, personal: { title } }) }]);
    await this.decide(partition, { value: key, ...fields });
    return key;
  }

  async erase(partition: number, id: string, how: 'overwritten' | 'not compacted' | 'not marked'): Promise<void> {
    await this.decide(partition, accepting({ type: 'ValuesErased', values: [id], cause: 'request' }));
    if (how === 'overwritten') await this.log.erase(partition, [id], ERASURE_MARKER);
    if (how === 'not compacted') await this.log.append('vault', partition, [{ key: id, value: ERASURE_MARKER }]);
  }
}
