/** The routes that take a picture as their body. */
export const PICTURE_PATHS = ['rooms/:id/photos', 'floors/:id/plan', 'faults/:id/photo'];
