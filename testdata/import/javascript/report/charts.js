jQuery(function () { $('#chart').show(); $('.legend li').hide() })
