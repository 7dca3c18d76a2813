// What Emscripten makes of web/module. module.h there describes each function.

type Pointer = number;

interface Node {
  mode: number;
}

export interface Glue {
  HEAPU8: Uint8Array<ArrayBuffer>;
  FS: {
    chdir(path: string): void;
    isDir(mode: number): boolean;
    lookupPath(path: string): { node: Node };
    mkdirTree(path: string): void;
    readdir(path: string): string[];
    readFile(path: string): Uint8Array;
    rmdir(path: string): void;
    unlink(path: string): void;
    writeFile(path: string, bytes: Uint8Array): void;
  };
  UTF8ToString(text: Pointer): string;
  stackSave(): Pointer;
  stackRestore(top: Pointer): void;
  _malloc(size: number): Pointer;
  _free(memory: Pointer): void;
  _web_begin(output: Pointer, errors: Pointer): number;
  _web_end(): void;
  _web_run(count: number, words: Pointer): number;
  _web_select(path: Pointer, where: Pointer): number;
  _web_encode(
    path: Pointer,
    width: number,
    height: number,
    indices: Pointer,
    colors: Pointer,
    colorCount: number,
  ): number;
  _web_source_take(): Pointer;
  _web_source_frame(source: Pointer, seconds: number, hour: number): Pointer;
  _web_source_message(source: Pointer): Pointer;
  _web_source_close(source: Pointer): void;
}

export default function createGlue(options: {
  /** Is told of progress, and says whether to go on. */
  hear(task: Pointer, done: number, total: number): boolean;
  instantiateWasm(
    imports: WebAssembly.Imports,
    receive: (instance: WebAssembly.Instance) => void,
  ): object;
}): Promise<Glue>;
