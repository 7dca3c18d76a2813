// Every kind of output, in the order in which they are listed to the user. A new one is a row here
// and a file that defines its `const export_ops ingle_CODE_ops`.
//
// The includer defines KIND(code, name, endings, summary, holds, most_frames). In `holds`, each
// word stands for its INGLE_HOLDS_ flag.

// clang-format off
KIND(gif,       "gif",       ".gif",       "animated GIF",
     PIXELS | FRAMES | TIMES | PLAYS | INDICES | RANGES | CLEAR | TRUE_COLOR | ASPECT, 0)
KIND(apng,      "apng",      ".apng",      "animated PNG",
     PIXELS | FRAMES | TIMES | PLAYS | INDICES | RANGES | CLEAR | ALPHA | TRUE_COLOR | ASPECT, 0)
KIND(webp,      "webp",      ".webp",      "animated WebP",
     PIXELS | FRAMES | TIMES | PLAYS | CLEAR | ALPHA | TRUE_COLOR, 0)
KIND(flc,       "flc",       ".flc",       "Autodesk FLC",
     PIXELS | FRAMES | TIMES | INDICES | ASPECT, 65535)
KIND(y4m,       "y4m",       ".y4m",       "YUV4MPEG2, 4:4:4",
     PIXELS | FRAMES | RATE | TRUE_COLOR | ASPECT | STREAM, 0)
KIND(rgba,      "rgba",      ".rgba",      "raw RGBA frames",
     PIXELS | FRAMES | CLEAR | ALPHA | TRUE_COLOR | STREAM, 0)
KIND(pal8,      "pal8",      ".pal8",      "raw indices, each frame with its palette",
     PIXELS | FRAMES | INDICES | CLEAR | ALPHA | STREAM, 0)
KIND(html,      "html",      ".html .htm", "web page that plays the indices",
     PIXELS | FRAMES | TIMES | INDICES | RANGES | TIMELINE | CLEAR | ALPHA | ASPECT | MOTION, 0)
KIND(video,     "mp4",       ".mp4",       "H.264 video, through ffmpeg",
     PIXELS | FRAMES | RATE | TRUE_COLOR, 0)
KIND(video,     "mkv",       ".mkv",       "H.264 video in Matroska, through ffmpeg",
     PIXELS | FRAMES | RATE | TRUE_COLOR, 0)
KIND(video,     "webm",      ".webm",      "VP9 video, through ffmpeg",
     PIXELS | FRAMES | RATE | CLEAR | ALPHA | TRUE_COLOR, 0)
KIND(video,     "mov",       ".mov",       "ProRes 4444 video, through ffmpeg",
     PIXELS | FRAMES | RATE | CLEAR | ALPHA | TRUE_COLOR, 0)
KIND(sup,       "sup",       ".sup",       "Blu-ray titles",
     PIXELS | FRAMES | TIMES | CLEAR | ALPHA | OVERLAY, 0)
KIND(sheet,     "sheet",     "",           "PNG sprite sheet",
     PIXELS | FRAMES | INDICES | RANGES | CLEAR | ALPHA | TRUE_COLOR | ASPECT, 0)
KIND(numbered,  "numbered",  "",           "a picture for each frame, as in frame%04d.png",
     PIXELS | FRAMES | INDICES, 0)
KIND(png,       "png",       ".png",       "PNG picture",
     PIXELS | INDICES | RANGES | TIMELINE | CLEAR | ALPHA | TRUE_COLOR | ASPECT, 1)
KIND(bmp,       "bmp",       ".bmp",       "Windows bitmap",
     PIXELS | INDICES | ASPECT, 1)
KIND(pcx,       "pcx",       ".pcx",       "PC Paintbrush picture",
     PIXELS | INDICES, 1)
KIND(ilbm,      "ilbm",      ".iff .ilbm", "IFF picture in bit planes",
     PIXELS | INDICES | RANGES | CLEAR | ASPECT, 1)
KIND(pbm,       "pbm",       ".lbm",       "IFF picture of Deluxe Paint for the PC",
     PIXELS | INDICES | RANGES | CLEAR | ASPECT, 1)
KIND(gpl,       "gpl",       ".gpl",       "GIMP palette",            CLEAR | ALPHA, 1)
KIND(jasc,      "jasc",      ".pal",       "JASC palette",            CLEAR | ALPHA, 1)
KIND(riff,      "riff",      ".riff",      "Microsoft RIFF palette",  0, 1)
KIND(act,       "act",       ".act",       "Adobe colour table",      CLEAR, 1)
KIND(hex,       "hex",       ".hex",       "palette in hexadecimal",  0, 1)
KIND(paint_net, "paint.net", ".txt",       "Paint.NET palette",       CLEAR | ALPHA, 1)
KIND(raw,       "raw",       ".raw",       "palette of 768 bytes",    0, 1)
// clang-format on
