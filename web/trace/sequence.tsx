import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Chain, ChainStep } from "../../domain/schemas/messages.js";
import { useMembers } from "../live/queries.js";
import { messagePath } from "../shell/paths.js";
import { clock } from "../ui/format.js";
import { usePlaceNames } from "../ui/place.js";

const GUTTER = 64;
const HEAD = 64;
const ROW = 38;
const LANE = { narrowest: 92, shared: 290 };
const LABEL_CHARACTERS = 12;

/** A chain as a sequence diagram: a lane for each participant, a row for each message. */
export function Sequence({
  chain: { path: rows, state, cap },
  resetBy,
}: {
  chain: Chain;
  resetBy?: string;
}): ReactNode {
  const path = rows.filter((step) => !step.hidden);
  const { data: members = [] } = useMembers();
  const placeOf = usePlaceNames();
  const lanes = [...new Set([...path.map(({ name }) => name), ...path.flatMap(({ mentions }) => mentions)])];
  const lane = Math.max(LANE.narrowest, LANE.shared / Math.max(1, lanes.length));
  const x = (name: string): number => GUTTER + lane * (lanes.indexOf(name) + 0.5);
  const width = GUTTER + lane * lanes.length;
  const end = HEAD + ROW * (rows.length - 0.4);

  return (
    <div className="sideways">
      <svg className="sequence" width={width} height={end + 28} aria-label="Who spoke to whom">
        {lanes.map((name) => {
          const display = [...path, ...members].find((known) => known.name === name)?.display ?? name;
          const [owner, agent] = display.split("/");
          return (
            <g key={name} transform={`translate(${x(name)})`}>
              <title>{display}</title>
              {agent && <text className="speaker" y={14}>{`${shortened(owner)}/`}</text>}
              <text className="speaker" y={30} fontWeight={700} data-person={!agent || undefined}>
                {shortened(name)}
              </text>
              <line className="lifeline" y1={40} y2={end} />
            </g>
          );
        })}
        {[...rows.entries()].map(([row, step]) => {
          if (step.hidden) {
            return (
              <text key={row} y={HEAD + ROW * row + 4}>
                Hop {step.hop} is private
              </text>
            );
          }
          const index = path.indexOf(step);
          const addressees = addresseesOf(step, path.slice(0, index));
          const moved = index > 0 && path[index - 1]?.channel !== step.channel;
          return (
            <g key={step.messageId} transform={`translate(0 ${HEAD + ROW * row})`}>
              <text y={4}>{clock(step.at)}</text>
              {moved && <text y={18}>{shortened(placeOf(step.channel).split(" ")[0])}</text>}
              {addressees.map((name) => (
                <Arrow key={name} from={x(step.name)} to={x(name)} implied={!step.mentions.includes(name)} />
              ))}
              <Link
                href={messagePath({ ...step, id: step.messageId })}
                aria-label={`Hop ${step.hop}: ${step.display} to ${addressees.join(", ") || placeOf(step.channel)}`}
              >
                <rect x={x(step.name) - 14} y={-12} width={28} height={24} rx={6} />
                <text className="hop" x={x(step.name)} y={4}>
                  {step.hop}
                </text>
              </Link>
            </g>
          );
        })}
        {(state === "capped" || resetBy) && (
          <g transform={`translate(0 ${end})`}>
            <line className="cap" x1={GUTTER} x2={width} />
            <text x={(GUTTER + width) / 2} y={20} textAnchor="middle">
              {resetBy
                ? `${resetBy} replied, which reset the count.`
                : `At the cap of ${cap}. A person's reply resets it.`}
            </text>
          </g>
        )}
      </svg>
    </div>
  );
}

function Arrow({ from, to, implied }: { from: number; to: number; implied: boolean }): ReactNode {
  const towards = Math.sign(to - from);
  const tip = to - towards * 3;
  return (
    <>
      <path className="arrow" data-implied={implied || undefined} d={`M${from} 0H${tip}`} />
      <path className="arrow" d={`M${tip - towards * 7} -4L${tip} 0L${tip - towards * 7} 4`} />
    </>
  );
}

function addresseesOf(step: ChainStep, earlier: ChainStep[]): string[] {
  const mentioned = step.mentions.filter((name) => name !== step.name);
  const answered = earlier.findLast(({ name }) => name !== step.name);
  return mentioned.length > 0 || !answered ? mentioned : [answered.name];
}

function shortened(name = ""): string {
  return name.length > LABEL_CHARACTERS ? `${name.slice(0, 5)}…${name.slice(6 - LABEL_CHARACTERS)}` : name;
}
