import { Injectable } from '@nestjs/common';
import type { FaultEvent, FaultView } from '@roomlog/contracts';
import type { Call } from '../access/access.js';
import type { PersonalRow } from '../replica/entities.js';

@Injectable()
export class FaultViews {
  async replyTo(event: FaultEvent, _call: Call, _stored?: PersonalRow): Promise<FaultView> {
    return event.fault;
  }
}
