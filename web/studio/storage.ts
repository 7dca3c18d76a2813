// Keeps the project in the browser, so that it survives a reload.

import { report } from "./notices.js";
import type { Picture, Project } from "./project.js";
import { project, watchFor } from "./store.js";

const STORE = "work";

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("The browser's storage failed."));
  });
}

async function open(): Promise<IDBDatabase> {
  const request = indexedDB.open("ingle-studio", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  return result(request);
}

const database = open().catch(() => null);

export async function recall(): Promise<Project | undefined> {
  const store = (await database)?.transaction(STORE).objectStore(STORE);
  if (!store) return undefined;
  const [edits, picture] = await Promise.all([
    result(store.get("edits") as IDBRequest<Project | undefined>),
    result(store.get("picture") as IDBRequest<Picture | undefined>),
  ]);
  return edits && picture && { ...edits, picture };
}

export async function keepStoring(): Promise<void> {
  const opened = await database;
  let stored: Picture | undefined;
  let warned = false;
  const warn = () => {
    stored = undefined;
    if (!warned) report(new Error("This browser will not keep your work. Save before you leave."));
    warned = true;
  };
  if (!opened) return warn();
  watchFor(
    () => [project],
    () => {
      const { picture, ...edits } = project;
      const transaction = opened.transaction(STORE, "readwrite");
      transaction.onabort = warn;
      // The picture may be large, and seldom changes.
      if (picture !== stored) transaction.objectStore(STORE).put((stored = picture), "picture");
      transaction.objectStore(STORE).put(edits, "edits");
      transaction.commit();
    },
  );
}
