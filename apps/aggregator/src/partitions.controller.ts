import { Catch, Controller, Inject, UseFilters, type RpcExceptionFilter } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { PartitionPattern, type Assignment, type CommandBatch } from '@roomlog/log';
import { throwError, type Observable } from 'rxjs';
import { OwnedPartition, type Workplace } from './owned-partition.js';

export const WORKPLACE = Symbol('workplace');

/** Nest would replace an error with "Internal server error". The transport needs it, to retry or to halt. */
@Catch()
class PassErrorsOn implements RpcExceptionFilter {
  catch(error: unknown): Observable<never> {
    return throwError(() => error);
  }
}

@Controller()
@UseFilters(PassErrorsOn)
export class PartitionsController {
  readonly #owned = new Map<number, OwnedPartition>();

  constructor(@Inject(WORKPLACE) private readonly workplace: Workplace) {}

  @MessagePattern(PartitionPattern.Take)
  async take(@Payload() assignment: Assignment): Promise<number> {
    const owned = await OwnedPartition.take(this.workplace, assignment);
    this.#owned.set(assignment.partition, owned);
    return owned.nextOffset;
  }

  @MessagePattern(PartitionPattern.Commands)
  async decide(@Payload() { partition, batch }: CommandBatch): Promise<void> {
    const owned = this.#owned.get(partition);
    if (!owned) throw new Error(`partition ${partition} was not taken`);
    await owned.decide(batch);
  }

  @MessagePattern(PartitionPattern.Release)
  async release(@Payload() { partition }: Assignment): Promise<void> {
    const owned = this.#owned.get(partition);
    this.#owned.delete(partition);
    await owned?.release();
  }
}
