import type { Equipment, Hotel } from '@roomlog/contracts';
import { t } from 'i18next';

/** Such as "2 × Projector". An item that has left the stock goes by its id. */
export function describeEquipment(equipment: Equipment = [], hotel: Hotel | undefined): string {
  const nameOf = (id: string): string => hotel?.equipment?.find((item) => item.id === id)?.name ?? id;
  return equipment.map(({ id, count }) => t('{{number}} × {{name}}', { number: count, name: nameOf(id) })).join(', ');
}
