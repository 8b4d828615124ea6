query.failed: {en: "No table:", zh: "无法生成表格："}
query.empty: {en: "The query gives no rows.", zh: "查询没有结果。"}
