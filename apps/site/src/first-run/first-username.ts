export const FIRST_USERNAME = 'admin';
