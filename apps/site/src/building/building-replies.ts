import { Injectable } from '@nestjs/common';
import type { Event, FaultView, FloorView, PrintingView, ScreenView, VisitView } from '@roomlog/contracts';
import type { Call } from '../access/access.js';
import { Printings } from '../day-sheet/printings.js';
import { FaultViews } from '../faults/fault-views.js';
import { viewOfFloor } from '../floors/floor-view.js';
import type { PersonalRow } from '../replica/entities.js';
import { ScreenViews } from '../screens/screen-views.js';
import { VisitViews } from '../visits/visit-views.js';

export type BuildingAnswer = FloorView | ScreenView | VisitView | FaultView | PrintingView;

@Injectable()
export class BuildingReplies {
  constructor(
    private readonly screens: ScreenViews,
    private readonly visits: VisitViews,
    private readonly faults: FaultViews,
    private readonly printings: Printings,
  ) {}

  async to(event: Event, { caller }: Call, stored?: PersonalRow): Promise<BuildingAnswer | undefined> {
    if ('floor' in event) return viewOfFloor(event.floor);
    if ('screen' in event) return this.screens.viewOf(event.screen, caller);
    if ('visit' in event) return this.visits.viewOf(event.visit, stored);
    if ('fault' in event) return this.faults.viewOf(event.fault, caller, stored);
    return 'printing' in event ? this.printings.viewOf(event.printing) : undefined;
  }
}
