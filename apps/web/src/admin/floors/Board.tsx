import type { FloorView, Shape } from '@roomlog/contracts';
import { t } from 'i18next';
import { useRef, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react';
import { Drawing, Outline, pictureOf } from '../../floors/Drawing.js';
import { aspectOf, largestFirst, WHOLE, type Point } from '../../floors/geometry.js';
import { grown, midpointsOf, moved, onPlan, rectangle } from './outlines.js';

const MAX_CORNERS = 24;
/** A shorter drag is a click. */
const LEAST = 20;
const ARROWS: Record<string, Point> = {
  ArrowLeft: [-50, 0],
  ArrowRight: [50, 0],
  ArrowUp: [0, -50],
  ArrowDown: [0, 50],
};

interface Props {
  floor: FloorView;
  shapes: readonly Shape[];
  chosenId: string | undefined;
  zoom: number;
  nameOf: (roomId: string) => string;
  onChoose: (roomId: string) => void;
  onDraw: (roomId: string, corners: Point[]) => void;
}

/** A drag draws the chosen room, moves an outline, or pulls a corner. */
export function Board({ floor, shapes, chosenId, zoom, nameOf, onChoose, onDraw }: Props): ReactNode {
  const svg = useRef<SVGSVGElement>(null);
  const dragging = useRef<(to: Point) => void>(undefined);
  const chosen = shapes.find(({ roomId }) => roomId === chosenId);
  const isDrawing = chosenId !== undefined && !chosen;

  function pointOf({ clientX, clientY }: PointerEvent): Point {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.current?.getScreenCTM()?.inverse());
    return [onPlan(x), onPlan(y / aspectOf(floor))];
  }

  function grab(event: PointerEvent, roomId: string, cornersAt: (to: Point, from: Point) => Point[]): void {
    const from = pointOf(event);
    let hasMoved = false;
    event.stopPropagation();
    svg.current?.setPointerCapture(event.pointerId);
    onChoose(roomId);
    dragging.current = (to) => {
      hasMoved ||= Math.hypot(to[0] - from[0], to[1] - from[1]) >= LEAST;
      if (hasMoved) onDraw(roomId, cornersAt(to, from));
    };
  }

  function nudge(event: KeyboardEvent): void {
    const step = ARROWS[event.key];
    if (!step || !chosen) return;
    event.preventDefault();
    onDraw(chosen.roomId, (event.shiftKey ? grown : moved)(chosen.corners, step));
  }

  const handle = (
    { roomId }: Shape,
    [x, y]: Point,
    radius: number,
    cornersAt: (to: Point) => Point[],
    key: string,
  ): ReactNode => (
    <circle
      key={key}
      cx={x}
      cy={y * aspectOf(floor)}
      r={radius / zoom}
      fill="#1b4fa3"
      cursor="move"
      onPointerDown={(event) => grab(event, roomId, cornersAt)}
    />
  );
  return (
    <Drawing
      ref={svg}
      floor={floor}
      picture={pictureOf(floor)}
      role="application"
      tabIndex={0}
      id="board"
      aria-label={t('Plan. Arrow keys move the chosen outline, and with Shift they resize it.')}
      style={{
        width: `${100 * zoom}%`,
        height: 'auto',
        touchAction: chosenId ? 'none' : undefined,
        cursor: isDrawing ? 'crosshair' : undefined,
      }}
      onKeyDown={nudge}
      onPointerDown={(event) => isDrawing && grab(event, chosenId, (to, from) => rectangle(from, to))}
      onPointerMove={(event) => dragging.current?.(pointOf(event))}
      onLostPointerCapture={() => (dragging.current = undefined)}
    >
      {largestFirst(shapes).map((shape) => (
        <Outline
          key={shape.roomId}
          {...{ floor, shape }}
          name={nameOf(shape.roomId)}
          tone={shape === chosen ? 'chosen' : 'drawn'}
          data-tappable={!isDrawing || undefined}
          onPointerDown={(event) =>
            isDrawing || grab(event, shape.roomId, ([x, y], [x0, y0]) => moved(shape.corners, [x - x0, y - y0]))
          }
        />
      ))}
      {chosen &&
        chosen.corners.length < MAX_CORNERS &&
        midpointsOf(chosen.corners).map((point, at) =>
          handle(chosen, point, WHOLE / 280, (to) => chosen.corners.toSpliced(at + 1, 0, to), `side ${at}`),
        )}
      {chosen?.corners.map((point, at) =>
        handle(chosen, point, WHOLE / 160, (to) => chosen.corners.with(at, to), `corner ${at}`),
      )}
    </Drawing>
  );
}
