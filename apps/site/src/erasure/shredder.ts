import { Injectable } from '@nestjs/common';
import { MAX_ERASED_AT_ONCE, type ErasureCause, type Request } from '@roomlog/contracts';
import { partitionOfValue } from '@roomlog/domain';
import { Replica } from '../replica/replica.js';
import { Submitter } from '../requests/submitter.js';

/** Asks each partition to erase its share of some values. */
@Injectable()
export class Shredder {
  constructor(
    private readonly replica: Replica,
    private readonly submitter: Submitter,
  ) {}

  requestsFor(ids: readonly string[], cause: ErasureCause): Request[] {
    return this.replica.numbers.flatMap((_, partition) => {
      const [own, key] = [ids.filter((id) => partitionOfValue(id) === partition), this.replica.keyIn(partition)];
      const requests: Request[] = [];
      while (own.length > 0)
        requests.push({ type: 'EraseValues', key, cause, values: own.splice(0, MAX_ERASED_AT_ONCE) });
      return requests;
    });
  }

  /** For the site's own upkeep. A halted partition's share waits for another time. */
  async insist(ids: readonly string[], cause: ErasureCause): Promise<void> {
    const followed = ids.filter((id) => !this.replica.halted.has(partitionOfValue(id)));
    for (const request of this.requestsFor(followed, cause)) await this.submitter.insist(request);
  }
}
