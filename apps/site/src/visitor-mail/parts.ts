export const VISITOR_MAIL = { controllers: [], providers: [] };
