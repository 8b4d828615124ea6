# A formalization beside its source, in the preview
beside.title: {en: "Beside the source", zh: "对照原文"}
beside.link: {en: "Read each part beside the source", zh: "逐条对照原文"}
beside.definition: {en: "Definition", zh: "定义"}
beside.quotes: {en: "Quotes", zh: "引文"}
beside.count: {en: "Found in the source for {found} of {count} parts.", zh: "共 {count} 条，其中 {found} 条的引文已在原文中找到。"}
beside.others: {en: "Check these first:", zh: "请先核对："}
beside.sign: {en: "Review in a terminal", zh: "在终端审阅"}
beside.no-pdf: {en: "To open the paper at each passage, put its PDF here:", zh: "如需打开论文的对应页，请将 PDF 放在："}
beside.no-text: {en: "The source has no text yet. To add the text and the PDF, run:", zh: "该文献还没有文本。如需添加文本和 PDF，请运行："}
beside.page: {en: "Page {page}", zh: "第 {page} 页"}
beside.pages: {en: "Pages {page}–{last}", zh: "第 {page}–{last} 页"}
beside.line: {en: "Line {line}", zh: "第 {line} 行"}
beside.next-page: {en: "next page", zh: "下一页"}
beside.open-at: {en: "Open the PDF at page {page}", zh: "打开 PDF 第 {page} 页"}
beside.unanchored: {en: "This part has no quote. Look for its basis in the paper.", zh: "此条没有引文，请在论文中查找其依据。"}
beside.unchecked: {en: "The quote is not checked, as the source has no readable text.", zh: "该文献没有可读的文本，引文未经核对。"}
beside.not-found: {en: "This quote is not in the source.", zh: "原文中找不到这段引文。"}
beside.difference: {en: "Struck words are only in the quote. Underlined words are only in the source.", zh: "带删除线的字词只见于引文，带下划线的只见于原文。"}
beside.nearest: {en: "The nearest passage:", zh: "最接近的段落："}
