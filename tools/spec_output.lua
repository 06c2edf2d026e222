-- Busted's plain output, closed by a line of totals that is easy to find in a log.
return function(options)
  local handler = require("busted.outputHandlers.plainTerminal")(options)
  require("busted").subscribe({ "exit" }, function()
    local failed = handler.failuresCount + handler.errorsCount
    local totals = "\n%d passed, %d failed, %d skipped"
    print(totals:format(handler.successesCount, failed, handler.pendingsCount))
    return nil, true
  end)
  return handler
end
