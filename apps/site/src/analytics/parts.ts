export const ANALYTICS = { controllers: [], providers: [] };
