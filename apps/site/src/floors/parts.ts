export const FLOORS = { controllers: [], providers: [] };
