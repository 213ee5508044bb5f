import type { Floor, FloorView } from '@roomlog/contracts';

export function viewOfFloor({ plan, ...floor }: Floor): FloorView {
  return { ...floor, plan: plan && { id: plan.id, width: plan.width, height: plan.height } };
}
