import type { ReactNode } from 'react';
import { encode } from 'uqr';

interface Props {
  text: string;
  label: string;
  /** A CSS length. */
  size: string;
}

/** Always dark on light, as many scanners read no other. */
export function QrCode({ text, label, size }: Props): ReactNode {
  const { data, size: side } = encode(text, { ecc: 'M', border: 4 });
  const dots = data.flatMap((row, y) => row.flatMap((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : [])));
  return (
    <svg role="img" aria-label={label} viewBox={`0 0 ${side} ${side}`} style={{ width: size, height: size }}>
      <rect width={side} height={side} fill="#fff" />
      <path d={dots.join('')} fill="#000" shapeRendering="crispEdges" />
    </svg>
  );
}
