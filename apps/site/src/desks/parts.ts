export const DESKS = { controllers: [], providers: [] };
