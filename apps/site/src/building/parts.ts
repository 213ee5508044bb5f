import { Analyst } from '../analytics/analyst.js';
import { AnalyticsController } from '../analytics/analytics.controller.js';
import { TallyIndex } from '../analytics/tally-index.js';
import { DaySheetController } from '../day-sheet/day-sheet.controller.js';
import { DaySheets } from '../day-sheet/day-sheets.js';
import { Printings } from '../day-sheet/printings.js';
import { DesksController } from '../desks/desks.controller.js';
import { Seating } from '../desks/seating.js';
import { ClosureController } from '../faults/closure.controller.js';
import { FaultPhotosController } from '../faults/fault-photos.controller.js';
import { FaultQueries } from '../faults/fault-queries.js';
import { FaultViews } from '../faults/fault-views.js';
import { FaultsController } from '../faults/faults.controller.js';
import { FloorsController } from '../floors/floors.controller.js';
import { Floors } from '../floors/floors.js';
import { Spaces } from '../floors/spaces.js';
import { QueuedVisits } from '../roll-call/queued-visits.js';
import { RollCallController } from '../roll-call/roll-call.controller.js';
import { RollCall } from '../roll-call/roll-call.js';
import { Broadcast } from '../screens/broadcast.js';
import { DisplayController } from '../screens/display.controller.js';
import { Displays } from '../screens/displays.js';
import { DoorController } from '../screens/door.controller.js';
import { KioskController } from '../screens/kiosk.controller.js';
import { ScreenKeys } from '../screens/screen-keys.js';
import { ScreenViews } from '../screens/screen-views.js';
import { ScreensController } from '../screens/screens.controller.js';
import { GuestList } from '../visits/guest-list.js';
import { ReceptionController } from '../visits/reception.controller.js';
import { VisitQueries } from '../visits/visit-queries.js';
import { VisitViews } from '../visits/visit-views.js';
import { VisitsController } from '../visits/visits.controller.js';
import { BuildingReplies } from './building-replies.js';
import { BuildingProjection } from './building.projection.js';

/** The day's work around the bookings. */
export const BUILDING = {
  controllers: [
    [FloorsController],
    [DesksController],
    [ScreensController, DisplayController, DoorController, KioskController],
    [VisitsController, ReceptionController],
    [RollCallController],
    [FaultsController, FaultPhotosController, ClosureController],
    [DaySheetController],
    [AnalyticsController],
  ].flat(),
  providers: [
    [BuildingProjection, BuildingReplies],
    [Floors, Spaces],
    [Seating],
    [ScreenKeys, ScreenViews, Displays, Broadcast],
    [GuestList, VisitQueries, VisitViews],
    [QueuedVisits, RollCall],
    [FaultQueries, FaultViews],
    [DaySheets, Printings],
    [Analyst, TallyIndex],
  ].flat(),
};
