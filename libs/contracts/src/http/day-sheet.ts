import type { SheetEvent } from '../log/building.js';

export type PrintingView = SheetEvent['printing'];

export interface DaySheetRoutes {}
