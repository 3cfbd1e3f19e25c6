import { useVirtualizer } from "@tanstack/react-virtual";
import { ChevronDown, ChevronRight, FileCode, FolderTree } from "lucide-react";
import { useMemo, useState } from "react";
import { formatCount } from "@/lib/base/text.ts";
import {
  byServer,
  filePath,
  importLine,
  modulesOf,
  sourceOf,
  type ToolModule,
} from "@/lib/modes/code/python/tree.ts";
import type { Tool } from "@/lib/validator/schema.ts";
import { CodeBlock } from "../../ui/code-block.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { EmptyState } from "../../ui/empty-state.tsx";
import { Input } from "../../ui/field.tsx";
import { PythonBlock } from "./python-block.tsx";

const ROW_HEIGHT = 28;
const ROW =
  "flex size-full items-center gap-1.5 px-2 text-left font-mono text-xs -outline-offset-2 hover:bg-sunken";

type Row = { server: string; count: number } | ToolModule;

type TreeDialogProps = { tools: readonly Tool[]; file: string; onOpen(file: string): void; onClose(): void };

/** The catalog as the code finds it. */
export function TreeDialog({ tools, file, onOpen, onClose }: TreeDialogProps) {
  const modules = useMemo(() => modulesOf(tools), [tools]);
  const open = modules.find((module) => filePath(module) === file) ?? modules[0];
  return (
    <Dialog title="./servers" shape="wide" onClose={onClose}>
      {open ? (
        <div className="grid gap-4 sm:grid-cols-[15rem_minmax(0,1fr)]">
          <Tree modules={modules} open={open} onOpen={onOpen} />
          <div className="flex min-w-0 flex-col gap-2 sm:max-h-[26.5rem] sm:overflow-y-auto">
            <h3 className="font-mono text-xs leading-8 font-semibold wrap-anywhere">./{filePath(open)}</h3>
            <PythonBlock code={sourceOf(open)} label="the module" />
            <CodeBlock text={importLine(open)} label="the import" />
          </div>
        </div>
      ) : (
        <EmptyState icon={FolderTree} title="No modules yet">
          Each tool that you add to the Catalog becomes a Python module here.
        </EmptyState>
      )}
    </Dialog>
  );
}

function Tree({
  modules,
  open,
  onOpen,
}: {
  modules: ToolModule[];
  open: ToolModule;
  onOpen(file: string): void;
}) {
  const [filter, setFilter] = useState("");
  const [closed, setClosed] = useState<readonly string[]>([]);
  const [scroller, setScroller] = useState<HTMLDivElement | null>(null);
  const rows = useMemo(() => {
    const wanted = filter.trim().toLowerCase();
    const found = modules.filter((module) => filePath(module).toLowerCase().includes(wanted));
    return [...byServer(found)].flatMap(([server, members]): Row[] => [
      { server, count: members.length },
      ...(closed.includes(server) ? [] : members),
    ]);
  }, [modules, filter, closed]);
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  });

  return (
    <div className="flex min-w-0 flex-col gap-2">
      <Input
        mono
        data-autofocus
        type="search"
        aria-label="Filter the files"
        placeholder="Filter…"
        value={filter}
        onChange={(event) => {
          setFilter(event.target.value);
          setClosed([]);
        }}
      />
      <div ref={setScroller} className="h-48 overflow-y-auto rounded-lg border sm:h-96">
        {rows.length === 0 && <p className="p-3 text-xs text-muted">No path holds that text.</p>}
        <ul aria-label="Files" className="relative" style={{ height: virtual.getTotalSize() }}>
          {virtual.getVirtualItems().map(({ index, start, size }) => {
            const row = rows[index] as Row;
            const { server } = row;
            const isClosed = closed.includes(server);
            return (
              <li key={index} className="absolute inset-x-0" style={{ top: start, height: size }}>
                {"tool" in row ? (
                  <button
                    type="button"
                    aria-current={row === open}
                    onClick={() => onOpen(filePath(row))}
                    className={`${ROW} pl-6 aria-[current=true]:bg-accent-soft`}
                  >
                    <FileCode aria-hidden className="text-muted" />
                    <span className="truncate">{row.name}.py</span>
                  </button>
                ) : (
                  <button
                    type="button"
                    aria-expanded={!isClosed}
                    onClick={() =>
                      setClosed(isClosed ? closed.filter((each) => each !== server) : [...closed, server])
                    }
                    className={ROW}
                  >
                    {isClosed ? <ChevronRight aria-hidden /> : <ChevronDown aria-hidden />}
                    <span className="mr-auto truncate font-semibold">{server}/</span>
                    <span className="text-2xs text-muted">{formatCount(row.count)}</span>
                  </button>
                )}
              </li>
            );
          })}
        </ul>
      </div>
    </div>
  );
}
