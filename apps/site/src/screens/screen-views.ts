import { Injectable } from '@nestjs/common';
import type { Event, ScreenView } from '@roomlog/contracts';
import type { Call } from '../access/access.js';
import type { PersonalRow } from '../replica/entities.js';

@Injectable()
export class ScreenViews {
  async replyTo(event: Extract<Event, { screen: unknown }>, _call: Call, _stored?: PersonalRow): Promise<ScreenView> {
    return event.screen;
  }
}
