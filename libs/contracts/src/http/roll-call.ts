export interface RollCallRoutes {}
