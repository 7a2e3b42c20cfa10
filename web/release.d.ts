declare const RELEASE: { folder: string; files: string[] };
