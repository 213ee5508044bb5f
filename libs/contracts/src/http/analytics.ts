export interface AnalyticsRoutes {}
