import type { HalfDay, SpaceView } from '@roomlog/contracts';
import { t } from 'i18next';

export const stateName = (state: SpaceView['state'] | HalfDay['state']): string =>
  ({ free: t('Free'), taken: t('Taken'), closed: t('Closed'), assigned: t('Assigned'), over: t('Over') })[state];
