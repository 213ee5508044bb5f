export const SCREEN_PATH = '/screen';
