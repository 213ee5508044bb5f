import { ScreenViews } from './screen-views.js';

export const SCREENS = { controllers: [], providers: [ScreenViews] };
