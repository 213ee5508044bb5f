import { Injectable } from '@nestjs/common';
import type { SheetEvent, PrintingView } from '@roomlog/contracts';
import type { Call } from '../access/access.js';
import type { PersonalRow } from '../replica/entities.js';

@Injectable()
export class Printings {
  async replyTo(event: SheetEvent, _call: Call, _stored?: PersonalRow): Promise<PrintingView> {
    return event.printing;
  }
}
