import { notifications } from '@mantine/notifications';
import type { BookingView } from '@roomlog/contracts';
import { t } from 'i18next';

export function announceMoves({ length: count }: readonly BookingView[]): void {
  notifications.show({
    title: t('{{count}} meetings are moved', { count, defaultValue_one: '{{count}} meeting is moved' }),
    message: t("Each organiser finds the reason in their booking's history."),
    autoClose: 8000,
  });
}
