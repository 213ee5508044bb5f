import { Logger } from '@nestjs/common';
import type { Command, Outcome } from '@roomlog/contracts';
import type { Confirmed } from './draft.js';

const logger = new Logger('Decisions');

/** A line for each command that was decided or settled: ids and the rules' own words, and nothing that anybody typed. */
export function trace({ partition, first, decisions }: Confirmed): void {
  for (const [index, { command, outcome, settles = [] }] of decisions.entries()) {
    const tell = ({ id, site, request }: Command, end: Outcome): void =>
      logger.debug({
        message: 'Decided',
        command: id,
        site,
        type: request.type,
        partition,
        decision: first + index,
        outcome: end.status,
        reason: end.status === 'refused' ? end.refusal.reason : undefined,
      });
    if (command) tell(command, outcome);
    for (const settled of settles) tell(settled.command, settled.outcome);
  }
}
