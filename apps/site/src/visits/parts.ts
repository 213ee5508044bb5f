import { VisitQueries } from './visit-queries.js';
import { VisitViews } from './visit-views.js';

export const VISITS = { controllers: [], providers: [VisitQueries, VisitViews] };
