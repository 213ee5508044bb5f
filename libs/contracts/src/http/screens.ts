import type { Screen } from '../screen.js';

export type ScreenView = Screen;

export interface ScreenRoutes {}
