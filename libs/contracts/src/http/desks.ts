export interface DeskRoutes {}
