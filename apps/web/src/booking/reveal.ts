/** A ref for what appears at the form's end, where it may be out of sight or below a phone's keyboard. */
export function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}
