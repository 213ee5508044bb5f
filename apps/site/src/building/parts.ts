import type { Provider, Type } from '@nestjs/common';
import { ANALYTICS } from '../analytics/parts.js';
import { DAY_SHEET } from '../day-sheet/parts.js';
import { DESKS } from '../desks/parts.js';
import { FAULTS } from '../faults/parts.js';
import { FLOORS } from '../floors/parts.js';
import { ROLL_CALL } from '../roll-call/parts.js';
import { SCREENS } from '../screens/parts.js';
import { VISITOR_MAIL } from '../visitor-mail/parts.js';
import { VISITS } from '../visits/parts.js';
import { BuildingReplies } from './building-replies.js';
import { BuildingProjection } from './building.projection.js';

const FEATURES: { controllers: Type[]; providers: Provider[] }[] = [
  FLOORS,
  DESKS,
  SCREENS,
  VISITS,
  VISITOR_MAIL,
  ROLL_CALL,
  FAULTS,
  DAY_SHEET,
  ANALYTICS,
];

/** The day's work around the bookings. */
export const BUILDING = {
  controllers: FEATURES.flatMap(({ controllers }) => controllers),
  providers: [BuildingProjection, BuildingReplies, ...FEATURES.flatMap(({ providers }) => providers)],
};
