import { notifications } from '@mantine/notifications';
import type { VisitView } from '@roomlog/contracts';
import { t } from 'i18next';
import { Queued } from '../api/problem.js';

/** At a site that is cut off, a visitor is in or out all the same. It then gives nothing. */
export async function doorStep(step: Promise<VisitView>): Promise<VisitView | undefined> {
  try {
    return await step;
  } catch (error) {
    if (!(error instanceof Queued)) throw error;
    notifications.show({
      message: t('It counts at this site. The others hear of it when the link returns.'),
      role: 'status',
    });
    return undefined;
  }
}
